<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <SourceProxy name="PencilCodeReader" class="vtkPencilCodeReader" label="Pencil Code Reader"
      base_proxygroup="simhdf_bases" base_proxyname="Reader">
      <Documentation short_help="Reads Pencil Code snapshots."
        long_help="Reads the Pencil Code's HDF5 snapshots and particles in their true shape.">
        Reads VAR*.h5, var.h5 and VARd*.h5 as a structured grid, and PVAR*.h5 as vertices. Points and
        vectors are Cartesian, whatever the run's coordinates. The coordinate system comes from the
        run's param.nml.
      </Documentation>

      @PointArrays@

      <IntVectorProperty name="CoordinateSystem" command="SetCoordinateSystem"
        number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Auto"/>
          <Entry value="1" text="Cartesian"/>
          <Entry value="2" text="Cylindrical"/>
          <Entry value="3" text="Spherical"/>
        </EnumerationDomain>
        <Documentation>The run's coordinates. Auto reads them from param.nml. Cartesian shows any
          run's points and vectors as they are stored.</Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="CloseSeam" command="SetCloseSeam" number_of_elements="1"
        default_values="1">
        <BooleanDomain name="bool"/>
        <Documentation>Where the azimuth is a full circle, repeats its first plane at its end, so
          that there is no gap. Statistics count the plane once.</Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
            property="CoordinateSystem" value="1" inverse="1"/>
        </Hints>
      </IntVectorProperty>

      <IntVectorProperty name="GhostZones" command="SetGhostZones"
        number_of_elements="1" default_values="0" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>Keeps the outer ghost zones, flagged as ghosts.</Documentation>
      </IntVectorProperty>

      <Hints>
        <ReaderFactory extensions="h5" file_description="Pencil Code snapshots"/>
        <ReloadFiles property="Reload"/>
        <RepresentationType view="RenderView" type="Surface"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
