<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <SourceProxy name="PencilCodeSliceReader" class="vtkPencilCodeSliceReader"
      label="Pencil Code Slice Reader" base_proxygroup="simhdf_bases" base_proxyname="Reader">
      <Documentation short_help="Reads Pencil Code video slices."
        long_help="Reads the Pencil Code's video slices, binary or HDF5, in their true place and shape.">
        Open any one slice file, such as data/proc0/slice_uu1.xy or data/slices/uu1_xy.h5. It stands
        for all the slices of its run. Each plane is a named block, and each finished frame is a
        step. While the run goes on, Reload Files finds its new frames.
      </Documentation>

      <StringVectorProperty name="PlanesInfo" command="GetPlaneSelection"
        information_only="1" si_class="vtkSIDataArraySelectionProperty"
        number_of_elements_per_command="2"/>
      <StringVectorProperty name="Planes" information_property="PlanesInfo"
        command="GetPlaneSelection" si_class="vtkSIDataArraySelectionProperty"
        repeat_command="1" number_of_elements="0" number_of_elements_per_command="2"
        element_types="2 0">
        <ArraySelectionDomain name="array_list">
          <RequiredProperties>
            <Property name="PlanesInfo" function="ArrayList"/>
          </RequiredProperties>
        </ArraySelectionDomain>
        <Documentation>The planes to read, of all that the run has written.</Documentation>
      </StringVectorProperty>

      @PointArrays@
      @PencilView@
      @GridWindow@

      <Hints>
        <ReaderFactory extensions="h5" filename_patterns="slice_*"
          file_description="Pencil Code slices"/>
        <ReloadFiles property="Reload"/>
        <RepresentationType view="RenderView" type="Surface"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
