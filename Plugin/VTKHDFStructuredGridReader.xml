<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <SourceProxy name="VTKHDFStructuredGridReader" class="vtkVTKHDFStructuredGridReader"
      label="VTKHDF Structured Grid Reader" base_proxygroup="simhdf_bases" base_proxyname="Reader">
      <Documentation short_help="Reads VTKHDF structured grids."
        long_help="Reads VTKHDF files of the type StructuredGrid, in any ParaView from 5.11 on.">
        Reads the files of SimHDF's writer, of VTK 9.7 and of fVTKHDF, with their time steps. Other
        VTKHDF types are left to ParaView's own reader.
      </Documentation>

      @PointArrays@
      @CellArrays@
      @FieldArrays@

      <PropertyGroup label="Arrays" panel_widget="ArrayStatus">
        <Property name="PointArrays"/>
        <Property name="CellArrays"/>
        <Property name="FieldArrays"/>
      </PropertyGroup>

      <Hints>
        <ReaderFactory extensions="vtkhdf hdf hdf5 h5" file_description="VTKHDF structured grids"/>
        <ReloadFiles property="Reload"/>
        <RepresentationType view="RenderView" type="Surface"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
