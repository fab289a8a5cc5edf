<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <SourceProxy name="VTKHDFStructuredGridReader" class="vtkVTKHDFStructuredGridReader"
      label="VTKHDF Structured Grid Reader" base_proxygroup="simhdf_bases" base_proxyname="Reader">
      <Documentation short_help="Reads VTKHDF structured grids."
        long_help="Reads VTKHDF files of the type StructuredGrid, in any ParaView from 5.11 on.">
        Reads the files of SimHDF's writer, of VTK 9.7 and of fVTKHDF, with their time steps. Other
        VTKHDF types are left to ParaView's own reader.
      </Documentation>

      <StringVectorProperty name="PointArraysInfo" command="GetPointDataArraySelection"
        information_only="1" si_class="vtkSIDataArraySelectionProperty"
        number_of_elements_per_command="2"/>
      <StringVectorProperty name="PointArrays" information_property="PointArraysInfo"
        command="GetPointDataArraySelection" si_class="vtkSIDataArraySelectionProperty"
        repeat_command="1" number_of_elements="0" number_of_elements_per_command="2"
        element_types="2 0">
        <ArraySelectionDomain name="array_list">
          <RequiredProperties>
            <Property name="PointArraysInfo" function="ArrayList"/>
          </RequiredProperties>
        </ArraySelectionDomain>
        <Documentation>The point arrays to read.</Documentation>
        <Hints>
          <ArraySelectionWidget icon_type="point"/>
        </Hints>
      </StringVectorProperty>

      <StringVectorProperty name="CellArraysInfo" command="GetCellDataArraySelection"
        information_only="1" si_class="vtkSIDataArraySelectionProperty"
        number_of_elements_per_command="2"/>
      <StringVectorProperty name="CellArrays" information_property="CellArraysInfo"
        command="GetCellDataArraySelection" si_class="vtkSIDataArraySelectionProperty"
        repeat_command="1" number_of_elements="0" number_of_elements_per_command="2"
        element_types="2 0">
        <ArraySelectionDomain name="array_list">
          <RequiredProperties>
            <Property name="CellArraysInfo" function="ArrayList"/>
          </RequiredProperties>
        </ArraySelectionDomain>
        <Documentation>The cell arrays to read.</Documentation>
        <Hints>
          <ArraySelectionWidget icon_type="cell"/>
        </Hints>
      </StringVectorProperty>

      <StringVectorProperty name="FieldArraysInfo" command="GetFieldDataArraySelection"
        information_only="1" si_class="vtkSIDataArraySelectionProperty"
        number_of_elements_per_command="2"/>
      <StringVectorProperty name="FieldArrays" information_property="FieldArraysInfo"
        command="GetFieldDataArraySelection" si_class="vtkSIDataArraySelectionProperty"
        repeat_command="1" number_of_elements="0" number_of_elements_per_command="2"
        element_types="2 0">
        <ArraySelectionDomain name="array_list">
          <RequiredProperties>
            <Property name="FieldArraysInfo" function="ArrayList"/>
          </RequiredProperties>
        </ArraySelectionDomain>
        <Documentation>The field arrays to read.</Documentation>
        <Hints>
          <ArraySelectionWidget icon_type="field"/>
        </Hints>
      </StringVectorProperty>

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
